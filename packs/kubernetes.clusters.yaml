schema_version: 2
id: kubernetes.clusters
name: Kubernetes clusters
description: Deleting or resetting a whole cluster.
rules:
  - name: kops-delete-cluster
    match: { program: kops, subcommand: delete cluster, flags: "yes" }
    severity: critical
    default: true
    reason: Deletes the cluster's machines, volumes and stored state.
    instead: kops delete cluster NAME
    blocks: ["kops delete cluster prod.example.com --yes"]
    allows: ["kops delete cluster prod.example.com"]

  - name: kubeadm-reset
    match: { program: kubeadm, subcommand: reset, without: dry-run }
    severity: critical
    default: true
    reason: Wipes the node's Kubernetes state, and on a control plane its etcd data and certificates.
    instead: kubeadm reset --dry-run
    blocks: ["sudo kubeadm reset -f"]
    allows: ["kubeadm token list"]

  - name: local-cluster-delete
    match:
      - { program: minikube, subcommand: delete }
      - { program: kind, subcommand: delete cluster|clusters }
      - { program: k3d, subcommand: cluster delete|del|rm }
    severity: high
    reason: Deletes the development cluster with everything that was deployed to it.
    instead: kubectl get pvc --all-namespaces
    blocks: ["minikube delete --all", "kind delete cluster --name dev", "k3d cluster delete dev"]
    allows: ["minikube stop", "kind get clusters"]
