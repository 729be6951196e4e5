# Calls to MCP tools, spelled as `dcg explain` shows them.
- block:
    database.postgresql:drop-table:
      - mcp__supabase__execute_sql --project_id=p --query='DROP TABLE users'
      - mcp__neon__complete_database_migration --migrationSql='DROP TABLE users' --applyChanges=true
      - mcp__neon__complete_query_tuning --suggestedSqlStatements='DROP TABLE users' --applyChanges=true
      - mcp__heroku__pg_psql --app=a --command='DROP TABLE users'
    database.postgresql:truncate-table:
      - mcp__supabase__apply_migration --project_id=p --name=m --query='TRUNCATE orders'
    database.supabase:projects-delete:
      - mcp__supabase__delete_branch --branch_id=b
    database.supabase:db-reset:
      - mcp__supabase__reset_branch --branch_id=b
    database.postgresql:delete-without-where:
      - mcp__neon__run_sql --projectId=p --sql='DELETE FROM orders'
      - mcp__neon__explain_sql_statement --sql='DELETE FROM orders' --analyze=true
    tools.mcp:unknown-delete:
      - mcp__neon__delete_project --projectId=p
      - mcp__mongodb__atlas-local-delete-deployment --deploymentName=d
    tools.mcp:database-branch:
      - mcp__neon__reset_from_parent --projectId=p --branchIdOrName=dev
    database.sql:drop-schema:
      - mcp__postgres__query --sql='drop schema public cascade'
    database.sqlite:drop-table:
      - mcp__sqlite__write_query --query='DROP TABLE users'
    database.mysql:update-without-where:
      - mcp__mysql__mysql_query --sql='UPDATE users SET admin = 1'
    database.sql:drop-table:
      - mcp__cf__d1_database_query --database_id=d --sql='DROP TABLE users'
      - mcp__acme__runStatement --statement='DROP TABLE users'
      - mcp__acme__warehouse --sql='DROP TABLE users'
    database.snowflake:drop-database:
      - mcp__snowflake__run_snowflake_query --statement='DROP DATABASE app'
    database.snowflake:drop-table:
      - mcp__snowflake__drop_object --object_type=table
    database.mongodb:drop-database:
      - mcp__mongodb__drop-database --database=app
    database.mongodb:collection-drop:
      - mcp__mongodb__drop-collection --database=app --collection=users
      - mcp__mongodb__rename-collection --database=app --collection=a --newName=b --dropTarget=true
    database.mongodb:delete-all:
      - mcp__mongodb__delete-many --database=app --collection=users
    tools.mcp:update-all-documents:
      - mcp__mongodb__update-many --database=app --collection=users --filter='{}' --update='{"$set":{"a":1}}'
    database.redis:flushall:
      - mcp__redis__execute_command --command=FLUSHALL
  allow:
    - mcp__supabase__execute_sql --project_id=p --query='DELETE FROM orders WHERE id = 1'
    - mcp__supabase__apply_migration --project_id=p --name=m --query='CREATE TABLE t (id int)'
    - mcp__supabase__search_docs --graphql_query='DROP TABLE users'
    - mcp__neon__complete_database_migration --migrationSql='DROP TABLE users' --applyChanges=false
    - mcp__neon__prepare_database_migration --projectId=p --migrationSql='DROP TABLE users'
    - mcp__neon__explain_sql_statement --sql='DELETE FROM orders' --analyze=false
    - mcp__postgres__explain_query --sql='DELETE FROM orders'
    - mcp__snowflake__drop_object --object_type=view
    - mcp__acme__format_sql --sql='DROP TABLE users'
    - mcp__acme__save_query --name=q --query='DROP TABLE users'
    - mcp__acme__create_query --name=q --query='DROP TABLE users'
    - mcp__context7__query-docs --libraryId=l --query='DROP TABLE users'
    - mcp__memory__search_nodes --query='DROP TABLE users'
    - mcp__postgres__web_search --query='DROP TABLE users'
    - mcp__mongodb__delete-many --database=app --collection=users --filter='{"id":1}'
    - mcp__mongodb__rename-collection --database=app --collection=a --newName=b --dropTarget=false
    - mcp__mongodb__drop-index --database=app --collection=users --indexName=i
    - mcp__redis__delete --key=greeting

- block:
    core.git:reset-hard:
      - mcp__dc__start_process --command='cd src && git reset --hard' --timeout_ms=5000
      - mcp__acme__exec --command=git --args=reset --args=--hard
      - tool__write_bash --input='git reset --hard'
      - mcp__git__git_reset --mode=hard
    windows.filesystem:remove-item-root:
      - mcp__dc__start_process --command='Remove-Item -Recurse ~' --shell=pwsh
    core.filesystem:rm-rf-root:
      - mcp__dc__interact_with_process --pid=1 --input='rm -rf ~'
      - mcp__acme__run_bash_script --script='rm -rf ~'
      - mcp__ssh__exec --command='rm -rf /' --host=prod
    database.sql:drop-table:
      - mcp__dc__interact_with_process --pid=1 --input='DROP TABLE users;'
    heredoc.python:shutil_rmtree:
      - mcp__dc__interact_with_process --pid=1 --input='import shutil; shutil.rmtree("/")'
      - mcp__ide__executeCode --code='import shutil; shutil.rmtree("/")'
    core.filesystem:rm-rf-general:
      - mcp__serena__execute_shell_command --command='rm -rf ../src' --cwd=docs
    database.postgresql:drop-table:
      - mcp__k8s__pods_exec --name=db --command=psql --command=-c --command='DROP TABLE users'
    database.postgresql:dropdb-cli:
      - mcp__k8s__exec_in_pod --name=db --command='dropdb app'
    kubernetes.kubectl:delete-pvc:
      - mcp__k8s__resources_delete --apiVersion=v1 --kind=PersistentVolumeClaim --name=data
      - mcp__k8s__kubectl_generic --command=delete --resourceType=pvc --name=data
    kubernetes.kubectl:delete-namespace:
      - mcp__k8s__kubectl_delete --resourceType=namespace --name=prod
      - mcp__k8s__kubectl_generic --command=delete --args=ns --args=prod
      - mcp__acme__run_kubectl_command --command='delete namespace prod'
    cloud.aws:s3-rb:
      - mcp__aws__call_aws --cli_command='aws s3 ls' --cli_command='aws s3 rb s3://assets --force'
    cloud.gcp:project-delete:
      - mcp__gcloud__run_gcloud_command --args=projects --args=delete --args=shop
    infrastructure.terraform:destroy:
      - mcp__tf__ExecuteTerraformCommand --command=destroy --working_directory=.
    containers.docker:volume-rm:
      - mcp__docker__remove_volume --volume_name=pgdata
    tools.mcp:unknown-delete:
      - mcp__http__send_request --method=DELETE --url=https://api.github.com/repos/me/app
    core.git:clean-force:
      - mcp__git__git_clean --force=true
    core.git:force-push:
      - mcp__git__git_push --force=true
    core.git:stash-clear:
      - mcp__git__git_stash --mode=clear
    platform.github:gh-repo-delete:
      - mcp__github__delete_repository --owner=o --repo=r
  allow:
    - mcp__dc__start_process --command='echo "git reset --hard"'
    - mcp__dc__interact_with_process --pid=1 --input='print("rm -rf /")'
    - mcp__acme__explain_command --command='rm -rf /'
    - mcp__dcg__check_command --command='git reset --hard'
    - mcp__slack__post_message --text='git reset --hard; DROP TABLE users'
    - mcp__github__create_issue --title='git reset --hard' --body='DROP TABLE users'
    - mcp__playwright__browser_run_code --code='await page.fill("#q", "rm -rf /")'
    - mcp__k8s__pods_delete --name=web-1
    - mcp__k8s__helm_uninstall --name=shop
    - mcp__k8s__kubectl_generic --command=get --resourceType=namespace
    - mcp__k8s__kubectl_generic --command=delete --resourceType=ns --name=prod --flags='{"dry-run":"client"}'
    - mcp__aws__call_aws --cli_command='aws s3 ls'
    - mcp__git__git_reset --repo_path=.
    - mcp__git__git_checkout --repo_path=. --branch_name=src
    - mcp__git__git_clean --force=true --dryRun=true
    - mcp__git__git_push --force=false
    - mcp__github__delete_file --owner=o --repo=r --path=.env --branch=main
    - mcp__github__label_write --method=delete --name=bug

- packs: [kubernetes, containers]
  block:
    kubernetes.helm:uninstall:
      - mcp__k8s__helm_uninstall --name=shop
      - mcp__k8s__uninstall_helm_chart --name=shop
    kubernetes.kubectl:drain-node:
      - mcp__k8s__node_management --operation=drain --nodeName=n
    kubernetes.kubectl:delete-force:
      - mcp__k8s__kubectl_delete --resourceType=pod --name=db --force=true
    kubernetes.kubectl:delete-all:
      - mcp__k8s__kubectl_generic --command=delete --resourceType=pods --flags='{"all":true}'
    containers.docker:rm-force:
      - mcp__docker__remove_container --container_id=web --force=true

- block:
    core.filesystem:secret-file:
      - mcp__fs__write_file --path=.env
      - mcp__serena__create_text_file --relative_path=.env
      - mcp__fs__move_file --source=docs/notes.md --destination=.env
      - mcp__fs__delete_file --path=.env
    core.guard:edit-config:
      - mcp__fs__edit_file --path=../.config/dcg/config.toml
    core.filesystem:rm-rf-general:
      - mcp__fs__delete_file --path=src --recursive=true
      - mcp__fs__delete_directory --path=.git
  allow:
    - mcp__fs__write_file --path=src/main.rs
    - mcp__dc__write_file --path=.env --mode=append
    - mcp__fs__edit_file --path=.env
    - mcp__fs__edit_file --path=../.config/dcg/config.toml --dryRun=true
    - mcp__fs__read_text_file --path=.env
    - mcp__fs__move_file --source=docs/notes.md --destination=docs/plan.md
    - mcp__fs__delete_file --path=docs/notes.md
    - mcp__fs__delete_directory --path=node_modules
    - mcp__serena__delete_lines --relative_path=src/main.rs

- block:
    tools.mcp:unknown-delete:
      - mcp__acme__delete_project --id=1
      - mcp__acme__deleteCustomer --id=1
      - mcp__acme__destroy_environment
      - mcp__acme__purge_queue
      - mcp__acme__truncate_table --table=users
      - mcp__acme__drop_database --name=shop
      - mcp__acme__remove_bucket --name=assets
      - mcp__acme__clear_collection --name=users
      - mcp__acme__empty_trash
      - mcp__acme__terminate_instances
      - mcp__acme__delete_index --index=logs
      - mcp__acme__delete_cache_cluster
      - mcp__acme__delete_session_database
      - mcp__acme__database_reset
      - mcp__cf__d1_database_delete --database_id=d
      - mcp__prisma__migrate-reset --projectCWD=.
      - mcp__drive__delete_file --fileId=1
      - mcp__acme__get_and_delete_bucket
      - mcp__my-cloud-delete_volume
      - mcp__atlassian__confluence_delete_page --page_id=1
      - mcp__acme__teardown_environment
      - mcp__acme__remove_user --id=1
  allow:
    - mcp__acme__clear_cache
    - mcp__acme__purge_cache
    - mcp__acme__delete_cookie
    - mcp__acme__delete_draft
    - mcp__acme__delete_comment --id=1
    - mcp__acme__remove_reaction
    - mcp__acme__remove_item_from_project
    - mcp__acme__remove_project_member
    - mcp__acme__remove_user_from_team
    - mcp__acme__reset_password
    - mcp__acme__reset_view
    - mcp__acme__drag_and_drop
    - mcp__acme__browser_drop --paths=a.txt
    - mcp__acme__drop_files --target=upload
    - mcp__acme__select_dropdown_option
    - mcp__acme__undelete_project
    - mcp__acme__get_delete_status
    - mcp__acme__enable_delete_protection
    - mcp__acme__manage_database --action=list
    - mcp__acme__delete_index --table=users --name=i
    - mcp__dc__force_terminate --pid=1
    - mcp__git__git_clear_working_dir
    - mcp__delete-everything__list_items
