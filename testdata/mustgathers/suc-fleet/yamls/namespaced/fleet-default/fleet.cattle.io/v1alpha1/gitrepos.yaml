apiVersion: v1
items:
- apiVersion: fleet.cattle.io/v1alpha1
  kind: GitRepo
  metadata:
    creationTimestamp: "2026-03-03T16:00:00Z"
    name: system-upgrade-controller
    namespace: fleet-default
  spec:
    paths:
    - fleets/system-upgrade-controller
    repo: https://git.example.com/edge/fleets.git
    targets:
    - clusterSelector: "null"
  status:
    conditions:
    - lastUpdateTime: "2026-03-03T16:00:20Z"
      status: "True"
      type: Ready
    desiredReadyClusters: 0
    display:
      readyBundleDeployments: 0/0
    gitJobStatus: Current
    readyClusters: 0
kind: List
