use serde::{Deserialize, Serialize};

/// Windows commands whose arguments are a small language of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WindowsReader {
    Cmd,
    Powershell,
    Wsl,
    StartProcess,
    /// `Remove-Item` and `rd`.
    RemoveItems,
    /// `del`
    DeleteFiles,
    NewItem,
    /// Prints the paths that it is given, as `Get-Item` does.
    Items,
    /// `Get-ChildItem`
    ChildItems,
    /// `Where-Object`
    NamedItems,
}
