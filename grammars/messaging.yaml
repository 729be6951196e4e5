- { names: [kafka-topics, kafka-topics.sh], checked: unverified }
- { names: [kafka-consumer-groups, kafka-consumer-groups.sh], checked: unverified }
- { names: [kafka-configs, kafka-configs.sh], checked: unverified }
- { names: [kafka-acls, kafka-acls.sh], checked: unverified }
- { names: [kafka-delete-records, kafka-delete-records.sh], checked: unverified }
- { names: rpk, checked: unverified, options: [-X --config-opt=, --brokers=, --config=, --profile=, -h --help] }

- names: nats
  checked: "0.4.0"
  options: [-s --server=, --context=, --creds=, --js-domain=, --nkey=, --password=, --timeout=, --tlsca=, --tlscert=,
    --tlskey=, --user=, -h --help]
  commands:
    - { names: [stream, str, st, ms, s], commands: [&remove { names: [rm, delete, del] }] }
    - { names: [consumer, con, obs, c], commands: [*remove] }
    - { names: kv, commands: [*remove] }
    - { names: [object, obj], commands: [*remove] }

- names: rabbitmqctl
  checked: "3.10.8"
  options: [-n --node=, -p --vhost=, -t --timeout=, --erlang-cookie=, --formatter=]

- names: rabbitmqadmin
  checked: "3.10.8"
  options: [-c --config=, -N --node=, -H --host=, -P --port=, -U --base-uri=, --path-prefix=, -V --vhost=, -u --username=,
    -p --password=, -f --format=, -h --help]
