# Administration cmdlets. Each declares only the parameters that a rule needs.
- &cmdlet
  names: clear-recyclebin
  checked: unverified
  shell: powershell
  style: powershell
  options: [&whatif -whatif -wi]
  inert: { flags: whatif, without_values: { whatif: "<unknown>|0|" } }
- { <<: *cmdlet, names: format-volume }
- { <<: *cmdlet, names: clear-disk }
- { <<: *cmdlet, names: reset-physicaldisk }
- { <<: *cmdlet, names: initialize-disk }
- { <<: *cmdlet, names: remove-partition }
- { <<: *cmdlet, names: remove-virtualdisk }
- { <<: *cmdlet, names: remove-storagepool }
- { <<: *cmdlet, names: [get-ciminstance, gcim, get-wmiobject, gwmi] }
- { <<: *cmdlet, names: [remove-ciminstance, rcim] }
- { <<: *cmdlet, names: [remove-wmiobject, rwmi] }
- { <<: *cmdlet, names: disable-computerrestore }
- { <<: *cmdlet, names: disable-bitlocker }
- { <<: *cmdlet, names: [remove-itemproperty, rp], options: [-path=, -name=, *whatif] }
- { <<: *cmdlet, names: [clear-itemproperty, clp] }
- { <<: *cmdlet, names: [set-itemproperty, sp], options: [-path=, -name=, -value=, *whatif] }
- { <<: *cmdlet, names: new-itemproperty, options: [-path=, -name=, -value=, *whatif] }
- { <<: *cmdlet, names: remove-localuser }
- { <<: *cmdlet, names: remove-localgroup }
- { <<: *cmdlet, names: remove-aduser }
- { <<: *cmdlet, names: remove-adgroup }
- { <<: *cmdlet, names: remove-adobject }
- { <<: *cmdlet, names: [get-service, gsv] }
- { <<: *cmdlet, names: [stop-service, spsv], options: [-name=, -displayname=, *whatif] }
- { <<: *cmdlet, names: suspend-service, options: [-name=, -displayname=, *whatif] }
- { <<: *cmdlet, names: remove-service, options: [-name=, *whatif] }
- { <<: *cmdlet, names: set-service, options: [-name=, -startuptype -status=, *whatif] }
- { <<: *cmdlet, names: [get-process, gps] }
- { <<: *cmdlet, names: [stop-process, spps, kill], options: [-name -processname=, -id=, *whatif] }
- { <<: *cmdlet, names: unregister-scheduledtask }
- { <<: *cmdlet, names: remove-vm }
- { <<: *cmdlet, names: [remove-vmsnapshot, remove-vmcheckpoint] }
- { <<: *cmdlet, names: remove-appxpackage }
- { <<: *cmdlet, names: stop-computer }
- { <<: *cmdlet, names: restart-computer }
- { <<: *cmdlet, names: clear-eventlog }
- { <<: *cmdlet, names: remove-eventlog }
- { <<: *cmdlet, names: [uninstall-windowsfeature, remove-windowsfeature] }
- { <<: *cmdlet, names: disable-windowsoptionalfeature }
- { <<: *cmdlet, names: set-netfirewallprofile, options: [-enabled=, -defaultinboundaction=, *whatif] }
- { <<: *cmdlet, names: new-netfirewallrule, options: [-action=, *whatif] }
- { <<: *cmdlet, names: set-netfirewallrule }
- { <<: *cmdlet, names: remove-netfirewallrule }
- { <<: *cmdlet, names: disable-netfirewallrule }
- { <<: *cmdlet, names: new-object, options: [-typename=, -comobject=, -argumentlist -args=, *whatif] }
- { <<: *cmdlet, names: send-mailmessage }
- { <<: *cmdlet, names: send-mgusermail }
- { <<: *cmdlet, names: send-mgusermessage }
- { <<: *cmdlet, names: start-bitstransfer, options: [-transfertype=, *whatif] }
- { <<: *cmdlet, names: write-s3object }
- { <<: *cmdlet, names: set-azstorageblobcontent }
- { <<: *cmdlet, names: set-azstoragefilecontent }
- { <<: *cmdlet, names: add-pnpfile }

- <<: *cmdlet
  names: [set-mppreference]
  options: &defender
    - -exclusionpath=
    - -exclusionprocess=
    - -exclusionextension=
    - -exclusionipaddress=
    - -attacksurfacereductiononlyexclusions=
    # Settings that turn a protection off when true, under one name, and those that choose its level under another.
    - >-
      -disable -disablerealtimemonitoring -drtm -disablebehaviormonitoring -dbm -disableioavprotection -dioavp
      -disablescriptscanning -dscrptsc -disableblockatfirstseen -dbaf -disablearchivescanning -darchsc
      -disableintrusionpreventionsystem -disableemailscanning -disableremovabledrivescanning -disabletamperprotection=
    - >-
      -protection -mapsreporting -puaprotection -enablenetworkprotection -enablecontrolledfolderaccess
      -attacksurfacereductionrules_actions -submitsamplesconsent=
- { <<: *cmdlet, names: add-mppreference, options: *defender }
