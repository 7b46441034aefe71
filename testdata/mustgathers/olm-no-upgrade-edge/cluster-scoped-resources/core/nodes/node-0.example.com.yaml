---
apiVersion: v1
kind: Node
metadata:
  creationTimestamp: "2024-08-20T07:05:48Z"
  labels:
    node-role.kubernetes.io/control-plane: ""
    node-role.kubernetes.io/master: ""
    node-role.kubernetes.io/worker: ""
  name: node-0.example.com
status:
  conditions:
  - lastHeartbeatTime: "2024-11-12T09:29:51Z"
    lastTransitionTime: "2024-10-01T21:08:06Z"
    message: kubelet is posting ready status
    reason: KubeletReady
    status: "True"
    type: Ready
