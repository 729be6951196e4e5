schema_version: 2
id: containers.docker
name: Docker
description: Removing Docker's volumes, containers, images and networks.
rules:
  - name: system-prune
    match: { program: docker, subcommand: system prune }
    severity: high
    reason: Removes every stopped container, unused network and build cache on this host, whichever project made them.
    instead: docker system df -v
    blocks: ["docker system prune", "docker --context prod system prune -af"]
    allows: ["docker system df", "docker system prune --help"]

  - name: system-prune-volumes
    partial_aliases:
      system-prune: { program: docker, subcommand: system prune }
    match: { program: docker, subcommand: system prune, flags: volumes }
    severity: high
    default: true
    reason: Deletes the data in volumes that no running container uses, whichever project made them.
    instead: docker volume ls --filter dangling=true
    blocks: ["docker system prune -a --volumes -f"]
    allows: ["docker system prune -f", "docker system df --verbose"]

  - name: volume-prune
    match: { program: docker, subcommand: volume prune }
    severity: high
    default: true
    reason: Deletes the data in volumes that no container uses right now, such as a database that was brought down.
    instead: docker volume ls --filter dangling=true
    blocks: ["docker volume prune -af", "docker -H ssh://build volume prune", "nerdctl -n k8s.io volume prune"]
    allows: ["docker volume ls", "docker volume inspect prune"]

  - name: volume-rm
    match: { program: docker, subcommand: volume rm }
    severity: high
    default: true
    reason: Deletes the volume and all the data in it.
    instead: docker volume inspect NAME
    blocks: ["docker volume rm pgdata", "docker volume remove -f $(docker volume ls -q)"]
    allows: ["docker volume create pgdata", "docker run --rm -v pgdata:/data:ro alpine ls /data"]

  - name: network-prune
    match: { program: docker, subcommand: network prune }
    severity: high
    reason: Removes every network without a running container, so stopped services may not start again.
    instead: docker network ls
    blocks: ["docker network prune -f"]
    allows: ["docker network inspect bridge"]

  - name: image-prune
    match: { program: docker, subcommand: image prune }
    severity: medium
    reason: Removes unused images, including local builds that no registry holds.
    instead: docker images --filter dangling=true
    blocks: ["docker image prune -a"]
    allows: ["docker image ls"]

  - name: container-prune
    match: { program: docker, subcommand: container prune }
    severity: medium
    reason: Removes every stopped container, with its logs and the files that it wrote.
    instead: docker ps --all --filter status=exited
    blocks: ["docker container prune -f"]
    allows: ["docker container ls -a"]

  - name: rm-force
    match: { program: docker, subcommand: [rm, container rm], flags: force }
    severity: high
    reason: Kills the container without a clean shutdown and deletes the files that it wrote.
    instead: docker stop NAME
    blocks: ["docker rm -f web", "docker container remove web --force", "docker rm -vf web"]
    allows: ["docker rm web", "docker logs -f rm"]

  - name: rmi-force
    match: { program: docker, subcommand: [rmi, image rm], flags: force }
    severity: high
    reason: Removes the image even if containers or other tags still depend on it.
    instead: docker rmi NAME
    blocks: ["docker rmi -f app:latest", "docker image rm --force app"]
    allows: ["docker rmi app:old"]

  - name: stop-all
    match:
      program: docker
      subcommand: [stop|kill, container stop|kill]
      piped_from: [docker ps, docker container ls|list|ps]
    severity: high
    reason: Stops whatever containers the listing finds, including those of other projects.
    instead: docker ps
    blocks: ["docker stop $(docker ps -q)", "docker ps -q | xargs docker kill"]
    allows: ["docker stop web", "docker stop \"$container\""]

  - name: stack-rm
    match: { program: docker, subcommand: stack rm }
    severity: high
    reason: Takes down every service of the Swarm stack and removes its networks, configs and secrets.
    instead: docker stack services NAME
    blocks: ["docker stack rm shop", "docker stack down shop"]
    allows: ["docker stack ps shop"]
