schema_version: 2
id: infrastructure.terraform
name: Terraform
description: Destroying infrastructure or editing state with Terraform, OpenTofu, Terragrunt and Atmos.
rules:
  - name: destroy
    partial_aliases:
      dns.cloudflare:cloudflare-terraform-destroy-record: { values: { target: "*cloudflare_record*|*cloudflare_dns_record*" } }
      monitoring.datadog:terraform-datadog-destroy: { values: { target: "*datadog_*" } }
    match:
      - { program: terraform, subcommand: destroy }
      - { program: terraform, subcommand: apply, flags: destroy }
      # Atmos passes on what follows `--`.
      - { program: terraform, subcommand: apply, operand: -destroy|--destroy }
      - { program: cdktf, subcommand: destroy }
    severity: critical
    default: true
    reason: Destroys the infrastructure in this state, with the data in its databases, disks and buckets.
    instead: terraform plan -destroy
    blocks:
      - terraform destroy
      - terraform -chdir=prod apply -destroy -auto-approve
      - tofu destroy -target module.db
      - npx cdktf destroy shop
      - terragrunt run-all destroy
      - terragrunt run --all -- apply -destroy
      - atmos terraform destroy network -s prod
    allows:
      - terraform plan -destroy
      - terraform destroy -help
      - terraform workspace select destroy
      - terragrunt run-all plan
      - atmos terraform destroy network -s prod --dry-run

  - name: plan-destroy
    match: { program: terraform, subcommand: plan, flags: [destroy, out] }
    severity: medium
    reason: Saves a plan that destroys everything, and applying a saved plan asks for no confirmation.
    instead: terraform plan -destroy
    blocks: ["terraform plan -destroy -out=tfplan"]
    allows: ["terraform plan -out destroy.tfplan"]

  - name: apply-auto-approve
    match: { program: terraform, subcommand: apply, flags: auto-approve }
    severity: high
    reason: Applies a plan that nobody has read, including any replacement or deletion in it.
    instead: terraform plan -out=tfplan
    blocks: ["terraform apply -auto-approve", "tofu apply --auto-approve -var env=prod", "atmos terraform deploy vpc -s prod"]
    allows: ["terraform apply tfplan", "terraform apply -auto-approve=false"]

  - name: taint
    match: { program: terraform, subcommand: taint }
    severity: high
    reason: Marks the resource to be destroyed and made anew by the next apply, whoever runs it.
    instead: terraform plan -replace=ADDRESS
    blocks: ["terraform taint aws_db_instance.main"]
    allows: ["terraform untaint aws_db_instance.main"]

  - name: state-rm
    match: { program: terraform, subcommand: state rm, without: dry-run }
    severity: high
    reason: Makes Terraform forget the resource, which keeps running unmanaged while the next apply makes another.
    instead: terraform state rm -dry-run ADDRESS
    blocks: ["terraform state rm module.db"]
    allows: ["terraform state list"]

  - name: state-mv
    match: { program: terraform, subcommand: state mv, without: dry-run }
    severity: high
    reason: Rebinds the resource to another address; if the code disagrees, the next apply destroys it.
    instead: terraform state mv -dry-run FROM TO
    blocks: ["terraform state mv aws_s3_bucket.a aws_s3_bucket.b"]
    allows: ["terraform state show aws_s3_bucket.a"]

  - name: state-push-force
    match: { program: terraform, subcommand: state push, flags: force }
    severity: high
    reason: Overwrites the remote state, even with an older or unrelated one.
    instead: terraform state pull
    blocks: ["terraform state push -force old.tfstate"]
    allows: ["terraform state push fixed.tfstate"]

  - name: force-unlock
    match: { program: terraform, subcommand: force-unlock }
    severity: high
    reason: Takes the state lock from a run that may still be writing, which can corrupt the state.
    instead: terraform plan -lock-timeout=10m
    blocks: ["terraform force-unlock -force 1234"]
    allows: ["terraform plan -lock-timeout=10m"]

  - name: workspace-delete
    match: { program: terraform, subcommand: workspace delete }
    severity: medium
    reason: Deletes the workspace and its state.
    instead: terraform workspace list
    blocks: ["terraform workspace delete staging"]
    allows: ["terraform workspace select staging"]

  - name: atmos-clean
    match: { program: atmos, subcommand: terraform clean, operand: --force|--everything, without_operand: --dry-run }
    severity: high
    reason: Deletes the components' local state files along with their generated files.
    instead: atmos terraform clean --dry-run
    blocks: ["atmos terraform clean --everything --force"]
    allows: ["atmos terraform init vpc -s prod"]

  - name: backend-delete
    match: { program: terragrunt, subcommand: backend delete }
    severity: critical
    default: true
    reason: Deletes the remote state, the only record of which resources this code manages.
    instead: terragrunt state pull
    blocks: ["terragrunt backend delete --all --force"]
    allows: ["terragrunt backend bootstrap"]
