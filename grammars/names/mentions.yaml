# Where a user's regex finds only a mention of a command. A match may not start in such a word.

# Every argument is text.
text-only: [echo, printf, print, write-host, write-output, ":", "true", test, "[", "[[", man, tldr, help, which, whereis, type, whatis]

# The first operand is what they look for.
searchers: [grep, egrep, fgrep, zgrep, rg, ag, ack, pgrep, sed, awk, jq, yq, select-string, findstr]

# Standard input, and any argument of several words, is prose.
prose-programs: [git, gh, glab, hg, jj, svn, cat, tee, mail, logger, notify-send, say]

# A value of several words is prose.
prose-options: [-m, --message, --title, --body, --description, --notes, --note, --comment, --reason, --subject, --prompt]
