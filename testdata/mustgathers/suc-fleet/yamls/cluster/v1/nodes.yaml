apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2025-11-10T08:00:00Z"
    labels:
      kubernetes.io/hostname: server-1
      node-role.kubernetes.io/control-plane: "true"
      plan.upgrade.cattle.io/rke2-server: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
    name: server-1
  spec: {}
  status:
    conditions:
    - lastTransitionTime: "2025-11-10T08:01:00Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.30.3+rke2r1
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2025-11-10T08:00:00Z"
    labels:
      kubernetes.io/hostname: worker-1
      plan.upgrade.cattle.io/rke2-agent: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
    name: worker-1
  spec: {}
  status:
    conditions:
    - lastTransitionTime: "2025-11-10T08:01:00Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.30.3+rke2r1
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2025-11-10T08:00:00Z"
    labels:
      kubernetes.io/hostname: worker-2
      plan.upgrade.cattle.io/rke2-agent: fc7e149f7a66bd70a8abb7540fc7d130fa8903285ab9c570636be486
    name: worker-2
  spec:
    taints:
    - effect: NoSchedule
      key: node.kubernetes.io/unschedulable
      timeAdded: "2026-03-04T11:35:10Z"
    unschedulable: true
  status:
    conditions:
    - lastTransitionTime: "2025-11-10T08:01:00Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.29.7+rke2r1
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2025-11-10T08:00:00Z"
    labels:
      kubernetes.io/hostname: worker-3
      plan.upgrade.cattle.io/rke2-agent: fc7e149f7a66bd70a8abb7540fc7d130fa8903285ab9c570636be486
    name: worker-3
  spec: {}
  status:
    conditions:
    - lastTransitionTime: "2025-11-10T08:01:00Z"
      reason: KubeletReady
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.29.7+rke2r1
kind: List
