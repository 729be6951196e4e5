schema_version: 2
id: infrastructure.pulumi
name: Pulumi
description: Destroying Pulumi stacks, editing their state and skipping previews.
rules:
  - name: destroy
    match: { program: pulumi, subcommand: destroy, without: preview-only }
    severity: critical
    default: true
    reason: Destroys every resource of the stack, with the data in its databases, disks and buckets.
    instead: pulumi destroy --preview-only
    blocks: ["pulumi destroy", "pulumi -C infra down --yes -s prod"]
    allows: ["pulumi preview", "pulumi stack select destroy"]

  - name: up-yes
    match: { program: pulumi, subcommand: up, flags: yes|skip-preview }
    severity: high
    reason: Deploys changes that nobody has previewed, including any replacement or deletion.
    instead: pulumi preview --diff
    blocks: ["pulumi up -y", "pulumi update --skip-preview"]
    allows: ["pulumi up"]

  - name: state-delete
    match: { program: pulumi, subcommand: state delete }
    severity: high
    reason: Makes Pulumi forget the resource, which keeps running unmanaged.
    instead: pulumi stack export --file state.json
    blocks: ["pulumi state delete urn:pulumi:prod::shop::aws:s3/bucket:Bucket::assets"]
    allows: ["pulumi stack --show-urns"]

  - name: stack-rm
    match: { program: pulumi, subcommand: stack rm }
    severity: high
    default: true
    reason: Deletes the stack's state, history and configuration, including its encrypted secrets.
    instead: pulumi stack export --file state.json
    blocks: ["pulumi stack rm prod --force --yes"]
    allows: ["pulumi stack ls", "pulumi stack tag rm owner"]

  - name: refresh-yes
    match: { program: pulumi, subcommand: refresh, flags: yes|skip-preview, without: preview-only }
    severity: medium
    reason: Rewrites the state from whatever the provider reports, without a review.
    instead: pulumi refresh --preview-only
    blocks: ["pulumi refresh --yes"]
    allows: ["pulumi refresh"]

  - name: cancel
    match: { program: pulumi, subcommand: cancel }
    severity: high
    reason: Stops an update midway, which can leave resources that the state does not know.
    instead: pulumi stack history
    blocks: ["pulumi cancel -y"]
    allows: ["pulumi stack history"]
