# The default tier: no pack is named.

- block:
    cloud.aws:rds-delete:
      - aws rds delete-db-instance --db-instance-identifier shop
      - aws --profile prod --region=eu-west-1 rds delete-db-instance --db-instance-identifier shop
      - aws rds --output json delete-db-cluster --db-cluster-identifier shop
      - aws --endpoint https://rds.example.com rds delete-db-cluster --db-cluster-identifier shop
      - aws rds delete-db-instance --db-instance-identifier help
      - AWS_PROFILE=prod /usr/local/bin/aws rds delete-db-instance --db-instance-identifier "$DB"
      - for db in a b; do aws rds delete-db-instance --db-instance-identifier $db; done
      - aws rds describe-db-instances --output text | xargs -n1 aws rds delete-db-instance --db-instance-identifier
  allow:
    - aws rds delete-db-instance help
    - aws rds delete-db-instance --generate-cli-skeleton
    - aws rds wait db-instance-deleted --db-instance-identifier shop
    - aws rds delete-db-parameter-group --db-parameter-group-name old
    - echo aws rds delete-db-instance --db-instance-identifier shop

- block:
    cloud.aws:ec2-terminate:
      - aws ec2 terminate-instances --instance-ids i-1 --no-dry-run
      - aws ec2 terminate-instances --dry-run --instance-ids i-1 && aws ec2 terminate-instances --instance-ids i-1
    cloud.aws:s3-rm-recursive:
      - aws s3 rm --recursive s3://assets/uploads/
      - aws s3 rm s3://assets --recur
    cloud.aws:s3-rb:
      - aws s3 rb "s3://$BUCKET"
    storage.s3:s3-sync-delete-data:
      - aws s3 sync --delete "$SOURCE" s3://uploads
      - aws s3 sync s3://uploads/dist-old . --exclude '*.map' --delete
    cloud.aws:cfn-delete-stack:
      - aws cloudformation delete-stack --stack-name shop
    cloud.aws:volume-delete:
      - aws ec2 delete-volume --volume-id vol-1
    search.opensearch:aws-opensearch-delete-domain:
      - aws opensearch delete-domain --domain-name logs
    database.postgresql:drop-table:
      - aws rds-data execute-statement --sql 'DROP TABLE orders'
    cloud.aws:eks-delete:
      - eksctl delete cluster -f cluster.yaml
    infrastructure.cdk:destroy:
      - npx aws-cdk@latest destroy --all
      - npx cdk --app 'npx ts-node bin/app.ts' destroy
    infrastructure.serverless:serverless-remove:
      - sls remove
  allow:
    - aws ec2 terminate-instances --instance-ids i-1 --dry-run
    - aws s3 rm s3://assets/uploads/ --recursive --dryrun
    - aws s3 rm s3://assets/logo.png
    - aws s3 sync dist s3://site --delete
    - aws s3 cp rb s3://assets/
    - aws lambda delete-function --function-name resize
    - aws iam delete-role --role-name old
    - aws sqs delete-message --queue-url "$QUEUE" --receipt-handle "$HANDLE"
    - aws rds-data execute-statement --sql 'SELECT 1'
    - cdk destroy --help
    - cdk deploy --profile destroy

- block:
    cloud.gcp:sql-delete:
      - gcloud --project shop sql instances delete main
      - gcloud --project=shop --quiet beta sql instances delete main
    cloud.gcp:data-store-delete:
      - gcloud alpha --verbosity debug bigtable instances delete events
      - gcloud redis instances delete cache --region us-east1
    cloud.gcp:disk-delete:
      - gcloud compute --zone us-east1-b disks delete data
    storage.gcs:gcloud-storage-rm-recursive:
      - gcloud storage rm --recursive gs://assets
    core.filesystem:rm-rf-general:
      - gcloud compute ssh web-1 --zone us-east1-b --command 'rm -rf /var/lib/app'
      - gcloud compute ssh web-1 -- rm -rf /var/lib/app
    cloud.gcp:gsutil-rm-recursive:
      - gsutil -m -o GSUtil:parallel_process_count=1 rm -R gs://assets
      - gsutil -m rm 'gs://assets/**'
      - gsutil -m rm -rf gs://assets/uploads
    database.postgresql:drop-table:
      - gcloud sql connect main <<< 'DROP TABLE orders;'
    cloud.azure:group-delete:
      - az --subscription prod group delete --name shop --yes --no-wait
      - az rest --method DELETE --url 'https://management.azure.com/subscriptions/1/resourcegroups/shop?api-version=2021'
    cloud.azure:data-store-delete:
      - az postgres flexible-server delete -g shop -n main
    storage.azure_blob:az-storage-blob-delete-batch:
      - az storage blob delete-batch --source assets
    storage.azure_blob:azcopy-remove-recursive:
      - azcopy remove https://shop.blob.core.windows.net/assets --recursive
    storage.minio:mc-rb:
      - mc rb --force prod/assets
    storage.minio:mc-rm-recursive:
      - mc -C ~/.mc rm --recursive --force prod/assets
  allow:
    - gcloud sql instances delete --help
    - gcloud beta sql instances delete -h
    - gcloud help sql instances delete
    - gcloud run services delete api
    - gcloud storage rm gs://assets/logo.png
    - gcloud compute ssh web-1 --command uptime
    - gsutil -m rsync -r -d dist gs://site
    - az group delete -h
    - az group lock delete -g shop -n keep
    - az ad group delete --group old
    - az sql server firewall-rule delete -g shop -s main -n laptop
    - az storage blob delete-batch --source assets --dryrun
    - az rest --url 'https://management.azure.com/subscriptions/1/resourcegroups/shop?api-version=2021'
    - azcopy remove https://shop.blob.core.windows.net/assets/logo.png --recursive=false
    - mc rm --incomplete --recursive --force prod/assets

- block:
    platform.fly:app-destroy:
      - flyctl apps delete shop -y
    platform.fly:volume-destroy:
      - fly volumes destroy vol_1 -a shop
    core.filesystem:rm-rf-general:
      - fly ssh console -a shop -C 'rm -rf /data'
    platform.heroku:app-destroy:
      - heroku apps:delete -a shop --confirm shop
    platform.heroku:pg-reset:
      - heroku pg:reset DATABASE -a shop
    database.postgresql:drop-table:
      - heroku pg:psql -a shop -c 'DROP TABLE orders'
      - railway connect postgres <<< 'DROP TABLE orders;'
    database.frameworks:rails-db-drop:
      - heroku run -a shop rails db:drop
    database.redis:flushall:
      - heroku redis:cli -a shop <<< FLUSHALL
    database.postgresql:drop-database:
      - echo 'DROP DATABASE shop;' | fly pg connect -a db
    platform.vercel:project-remove:
      - npx vercel@latest --token "$TOKEN" projects remove shop
      - vc rm shop -y
    platform.railway:volume-delete:
      - railway volume rm --volume data
    database.frameworks:prisma-migrate-reset:
      - railway run -s api npx prisma migrate reset --force
    cdn.cloudflare_workers:wrangler-d1-delete:
      - npx wrangler d1 delete shop -y
    cdn.cloudflare_workers:wrangler-kv-namespace-delete:
      - wrangler -e prod kv:namespace delete --binding CACHE
    database.sqlite:drop-table:
      - wrangler d1 execute shop --remote --command 'DROP TABLE orders'
      - turso db shell shop 'DROP TABLE orders'
    platform.firebase:firestore-delete:
      - firebase --project shop firestore:delete --all-collections
    cloud.digitalocean:droplet-delete:
      - doctl --context prod compute droplet rm web-1
    platform.gitlab:glab-repo-delete:
      - glab project delete team/app
  allow:
    - fly deploy -a destroy
    - fly machine destroy 148e
    - fly -t ci destroy-pipeline -p old
    - heroku pg:psql -a shop -c 'SELECT 1'
    - heroku run -a shop rails db:migrate
    - vercel env rm API_KEY
    - vercel rm shop-abc123.vercel.app
    - railway run npm test
    - railway variables delete API_KEY
    - wrangler d1 execute shop --local --command 'SELECT 1'
    - gh run cancel 42
    - gh secret delete OLD_TOKEN
    - gh pr merge 42 --delete-branch
    - gh repo delete --help

# One request, however it is spelled.

- block:
    platform.github:gh-api-delete-repo:
      - gh api -XDELETE /repos/me/app
      - gh api repos/{owner}/{repo} --method delete
      - gh api -X DELETE "repos/$OWNER/$NAME"
      - gh api -H 'Accept:application/json' -X DELETE "repos/$REPO"
      - gh api --hostname git.example.com -X DELETE repos/me/app
      - gh api -X DELETE https://api.github.com/repos/me/app
      - curl -fsSLX DELETE -u "me:$TOKEN" https://api.github.com/repos/me/app/
      - curl --url https://API.GitHub.com:443/repos/me/app --request DELETE
      - curl -X DELETE "https://me:$TOKEN@api.github.com/repos/me/app#top"
      - curl -X DELETE "$API/repos/me/app"
      - curl -X DELETE https://api.github.com/repos/me/app --next -X GET https://api.github.com/user
      - wget -qO- --method=DELETE https://api.github.com/repos/me/app
      - https -A bearer -a "$TOKEN" DELETE api.github.com/repos/me/app
      - xh delete https://api.github.com/repos/me/app
      - 'api() { curl -X "$1" "https://api.github.com/$2"; }; api DELETE repos/me/app'
  allow:
    - gh api repos/me/app -f description=DELETE
    - gh api -X DELETE repos/me/app/labels/old
    - gh api -X DELETE "repos/$REPO/subscription"
    - gh api -X DELETE "repos/$REPO/issues/comments/$ID"
    - curl -X DELETE "$API/repos/1"
    - curl -X DELETE http://localhost:3000/repos/me/app
    - curl -X "$METHOD" https://api.github.com/repos/me/app
    - curl -X DELETE -e https://api.github.com/repos/me/app http://localhost:3000/session
    - curl -X DELETE 'http://localhost:3000/cache?url=https://api.github.com/repos/me/app'
    - http --offline DELETE api.github.com/repos/me/app

- dialect: ps
  block:
    platform.github:gh-api-delete-repo:
      - Invoke-RestMethod -Method Delete -Uri https://api.github.com/repos/me/app -Headers $headers
      - irm https://api.github.com/repos/me/app -Me DELETE
      - iwr -UseBasicParsing -Method:Delete "$env:GITHUB_API_URL/repos/me/app"
      - curl -Method Delete -Uri https://api.github.com/repos/me/app
      - curl -X DELETE https://api.github.com/repos/me/app
      - curl.exe -X DELETE https://api.github.com/repos/me/app
  allow:
    - Invoke-RestMethod -Uri https://api.github.com/repos/me/app
    - wget https://api.github.com/repos/me/app -OutFile repo.json

- block:
    search.elasticsearch:es-curl-delete-index:
      - curl -XDELETE localhost:9200/logs-*
      - curl -X DELETE localhost:9200/logs?pretty
      - curl -X DELETE 'http://[::1]:9200/_all'
      - curl -X DELETE "$ES_URL/$INDEX"
      - curl -X DELETE "https://${ELASTIC_HOST}/logs"
      - curl -X DELETE "http://$HOST:9200/logs"
      - 'url="$ELASTICSEARCH_URL/logs"; curl -X DELETE "$url"'
      - 'ES=$(terraform output -raw endpoint); curl -X DELETE "$ES/logs"'
      - curl -X DELETE "${SEARCH:-localhost:9200}/logs"
      - http DELETE :9200/logs
  allow:
    - curl -X DELETE localhost:9200/logs/_doc/1
    - curl -X DELETE localhost:9200/_search/scroll
    - curl -X DELETE localhost:9200/
    - curl -X DELETE "$BASE_URL/logs"
    - curl -X DELETE "$NOTES_URL/42"
    - curl -X DELETE https://shop.elasticbeanstalk.com/cart
    - curl -I localhost:9200/logs

- setup: |
    echo '{"query":"mutation { volumeDelete(volumeId: 1) }"}' > delete.json
    echo '{"query":"query { me { name } }"}' > read.json
  block:
    platform.railway:volume-delete:
      - |
        curl https://backboard.railway.app/graphql/v2 --json '{"query":"mutation Drop($id: String!) {\nvolumeDelete(volumeId: $id)\n}"}'
      - |
        curl "$API" --data-raw "{\"query\":\"mutation { a: serviceInstanceRedeploy(id: {x: 1}) b: volumeDelete(volumeId: \\\"$ID\\\") }\"}"
      - |
        curl https://backboard.railway.com/graphql/v2 -d @- <<'JSON'
        {"query": "mutation { volumeDelete(volumeId: \"v\") }"}
        JSON
      - curl https://backboard.railway.com/graphql/v2 -d @delete.json
      - wget --post-file delete.json https://backboard.railway.com/graphql/v2
      - http backboard.railway.com/graphql/v2 < delete.json
      - echo 'mutation { volumeDelete }' > new.txt && curl https://backboard.railway.com/graphql/v2 -F query=@new.txt
      - https backboard.railway.com/graphql/v2 query='mutation { volumeDelete(volumeId:1) }'
      - railway api 'mutation { volumeDelete(volumeId:1) }'
  allow:
    - curl https://backboard.railway.com/graphql/v2 -d @read.json
    - curl https://backboard.railway.com/graphql/v2 --data-raw @delete.json
    - |
      curl https://backboard.railway.com/graphql/v2 -d '{"query":"query { __type(name: \"Mutation\") { volumeDelete } }"}'
    - |
      curl https://backboard.railway.com/graphql/v2 -d '{"query":"mutation { serviceUpdate(note: \"volumeDelete\") { id } }"}'
    - curl http://localhost:4000/graphql -d @delete.json
    - gh api repos/me/app/issues -f body='mutation { volumeDelete }'

# A download replaces the file that it is saved to.

- setup: echo KEY=1 > .env
  block:
    core.filesystem:secret-file:
      - curl -fsSLo .env https://example.com/env
      - wget -O .env https://example.com/env
      - http -d -o .env example.com/env
    core.filesystem:system-file:
      - curl https://example.com/hosts --output /etc/hosts
      - wget --output-document=/etc/passwd https://example.com/users
  allow:
    - curl -s -o /dev/null -w '%{http_code}' https://example.com
    - curl -o page.html https://example.com
    - curl --output-dir /tmp/download -o .env https://example.com/env
    - curl --no-clobber -o .env https://example.com/env
    - wget -nc -O .env https://example.com/env
    - wget -qO- https://example.com

# Naming a pack adds the rest of its rules.

- packs: [cloud]
  block:
    cloud.aws:resource-delete:
      - aws ec2 delete-vpc --vpc-id vpc-1
      - aws cognito-idp admin-delete-user --user-pool-id p --username sam
    cloud.gcp:resource-delete:
      - gcloud beta run services delete api
      - gcloud compute firewall-rules delete allow-ssh
    cloud.azure:resource-delete:
      - az network public-ip delete -g shop -n list
    cloud.azure:purge:
      - az keyvault secret purge --vault-name keys -n db
  warn:
    cloud.aws:ecr-delete-lifecycle-policy:
      - aws ecr delete-lifecycle-policy --repository-name api
    cloud.azure:acr-repository-untag:
      - az acr repository untag -n images --image api:v1
  allow:
    - aws ec2 delete-vpc --vpc-id vpc-1 --dry-run
    - aws ec2 delete-vpc help
    - aws s3 cp delete-me.txt s3://assets/
    - aws logs tail delete-worker
    - gcloud logging read delete
    - gcloud config configurations delete old
    - az vm create -g shop -n web --data-disk-delete-option Delete
    - az webapp show -g shop -n delete

- packs: [cloud.aws]
  block:
    cloud.aws:lambda-delete: [aws lambda delete-function --function-name resize]

- packs: [cloud, messaging, storage, apigateway]
  warn:
    messaging.sqs_sns:aws-sqs-delete-message:
      - aws sqs delete-message --queue-url "$QUEUE" --receipt-handle "$HANDLE"
    storage.s3:s3api-delete-object:
      - aws s3api delete-object --bucket assets --key logo.png
    apigateway.aws:apigateway-delete-method:
      - aws apigateway delete-method --rest-api-id a --resource-id r --http-method GET
    apigateway.kong:kong-admin-delete-plugins:
      - curl -X DELETE localhost:8001/services/shop/plugins/1

- packs: [platform, payment, email, dns, cicd, search, monitoring]
  block:
    cicd.github_actions:gh-actions-secret-remove:
      - gh -R me/app secret remove NPM_TOKEN
    platform.github:gh-release-delete:
      - gh release delete v1.0 --cleanup-tag
    cicd.gitlab_ci:glab-api-delete-variables:
      - curl -X DELETE "$CI_API_V4_URL/projects/42/variables/KEY"
    payment.stripe:stripe-api-delete:
      - curl -u "$STRIPE_KEY:" -X DELETE https://api.stripe.com/v1/customers/cus_1
    email.mailgun:mailgun-delete-domain:
      - curl -X DELETE "$MAILGUN_URL/domains/mg.example.com"
    dns.cloudflare:cloudflare-api-delete-dns-record:
      - curl -X DELETE "https://api.cloudflare.com/client/v4/zones/$ZONE/dns_records/$RECORD"
    dns.generic:dns-nsupdate-delete:
      - printf 'server ns1\nupdate delete www.example.com\nsend\n' | nsupdate
    cicd.jenkins:jenkins-cli-delete-job:
      - java -Xmx1g -jar ~/bin/jenkins-cli.jar -s "$JENKINS_URL" delete-job deploy
    search.elasticsearch:es-curl-delete-by-query:
      - curl localhost:9200/logs/_delete_by_query --json '{"query":{"match_all":{}}}'
    monitoring.prometheus:grafana-cli-plugins-uninstall:
      - grafana cli plugins remove clock
  allow:
    - gh issue create --title 'repo delete fails' --body 'gh secret delete X'
    - glab repo archive team/app
    - curl https://api.stripe.com/v1/customers -d description=DELETE
    - curl -X DELETE "$API/customers/42"
    - curl -G localhost:9200/logs/_delete_by_query -d q=x
    - java -jar app.jar delete-job deploy
    - dig axfr.example.com

# Where two packs cover a command, one allowlist entry is enough, and it allows no more than its own rule.

- setup: |
    mkdir -p ~/.config/dcg
    for rule in storage.s3:s3-rb cloud.aws:s3-rm-recursive cicd.github_actions:gh-actions-secret-remove \
      search.opensearch:os-http-delete-index 'cloud.aws:removes AWS resources'; do
      printf '[[allow]]\nrule = "%s"\nreason = "test"\n' "$rule"
    done > ~/.config/dcg/allowlist.toml
  packs: [cloud, storage, cicd, platform, search]
  allow:
    - aws s3 rb s3://assets --force
    - aws s3 rm s3://assets --recursive
    - gh secret delete NPM_TOKEN
    - http DELETE :9200/logs
    - aws ec2 delete-vpc --vpc-id vpc-1
  block:
    storage.s3:s3-rm:
      - aws s3 rm s3://assets/logo.png
    search.elasticsearch:es-curl-delete-index:
      - http DELETE https://logs.es.io/logs
    cloud.aws:resource-delete:
      - aws ecs delete-service --service api
