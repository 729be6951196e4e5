schema_version: 2
id: containers.podman
name: Podman
description: Removing Podman's volumes, pods, containers, images and machines.
rules:
  - name: system-prune
    match: { program: podman, subcommand: system prune }
    severity: high
    reason: Removes every stopped container and pod, unused network and dangling image of this user.
    instead: podman system df -v
    blocks: ["podman system prune -af"]
    allows: ["podman system df"]

  - name: system-prune-volumes
    partial_aliases:
      system-prune: { program: podman, subcommand: system prune }
    match: { program: podman, subcommand: system prune, flags: volumes }
    severity: high
    default: true
    reason: Deletes the data in every volume that no running container uses.
    instead: podman volume ls --filter dangling=true
    blocks: ["podman system prune --volumes"]
    allows: ["podman system prune", "podman system info"]

  - name: system-reset
    match: { program: podman, subcommand: [system reset, machine reset|rm] }
    severity: critical
    default: true
    reason: Erases Podman's whole storage, with every volume, container and image in it.
    instead: podman system df -v
    blocks: ["podman system reset -f", "podman machine rm -f"]
    allows: ["podman machine stop"]

  - name: volume-prune
    match: { program: podman, subcommand: volume prune, without: dry-run }
    severity: critical
    default: true
    reason: Deletes the data in volumes that no container uses right now.
    instead: podman volume ls --filter dangling=true
    blocks: ["podman volume prune -f", "podman --connection prod volume prune"]
    allows: ["podman volume ls -f dangling=true"]

  - name: volume-rm
    match: { program: podman, subcommand: volume rm }
    severity: high
    default: true
    reason: Deletes the volume and all the data in it.
    instead: podman volume export NAME --output volume.tar
    blocks: ["podman volume rm pgdata", "podman volume remove --all"]
    allows: ["podman volume inspect pgdata"]

  - name: pod-prune
    match: { program: podman, subcommand: pod prune }
    severity: medium
    reason: Removes every stopped pod and its containers.
    instead: podman pod ps
    blocks: ["podman pod prune -f"]
    allows: ["podman pod stop shop"]

  - name: image-prune
    match: { program: podman, subcommand: image prune }
    severity: medium
    reason: Removes unused images, including local builds that no registry holds.
    instead: podman images --filter dangling=true
    blocks: ["podman image prune -a"]
    allows: ["podman image ls"]

  - name: container-prune
    match: { program: podman, subcommand: container prune }
    severity: medium
    reason: Removes every stopped container, with its logs and the files that it wrote.
    instead: podman ps --all
    blocks: ["podman container prune"]
    allows: ["podman container ls -a"]

  - name: rm-force
    match: { program: podman, subcommand: [rm, container rm], flags: force }
    severity: high
    reason: Removes the container even while it runs, with the files that it wrote.
    instead: podman stop NAME
    blocks: ["podman rm -f web", "podman container rm -af"]
    allows: ["podman rm web"]

  - name: rmi-force
    match: { program: podman, subcommand: [rmi, image rm], flags: force }
    severity: high
    reason: Removes the image and every container that was made from it.
    instead: podman rmi NAME
    blocks: ["podman rmi -f app", "podman image rm --force app"]
    allows: ["podman rmi app"]
