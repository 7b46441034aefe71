apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  labels:
    node-role.kubernetes.io/master: ""
    topology.kubernetes.io/zone: eu-west-1c
  name: master-2.example.com
status:
  conditions:
  - lastHeartbeatTime: "2026-03-04T11:59:30Z"
    lastTransitionTime: "2026-01-20T10:40:00Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
  nodeInfo:
    architecture: amd64
    kubeletVersion: v1.29.10
