apiVersion: v1
items:
- apiVersion: upgrade.cattle.io/v1
  kind: Plan
  metadata:
    creationTimestamp: "2025-11-10T09:00:00Z"
    name: rke2-agent
    namespace: cattle-system
  spec:
    concurrency: 1
    drain:
      timeout: 300000000000
    nodeSelector:
      matchExpressions:
      - key: node-role.kubernetes.io/control-plane
        operator: DoesNotExist
    serviceAccountName: system-upgrade-controller
    upgrade:
      image: rancher/rke2-upgrade
    version: v1.30.3+rke2r1
  status:
    applying:
    - worker-2
    conditions:
    - lastUpdateTime: "2026-03-04T11:10:00Z"
      reason: Version
      status: "True"
      type: LatestResolved
    - lastUpdateTime: "2026-03-04T11:20:00Z"
      status: "False"
      type: Complete
    latestHash: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
    latestVersion: v1.30.3-rke2r1
- apiVersion: upgrade.cattle.io/v1
  kind: Plan
  metadata:
    creationTimestamp: "2025-11-10T09:00:00Z"
    name: rke2-server
    namespace: cattle-system
  spec:
    concurrency: 1
    cordon: true
    nodeSelector:
      matchExpressions:
      - key: node-role.kubernetes.io/control-plane
        operator: Exists
    serviceAccountName: system-upgrade-controller
    upgrade:
      image: rancher/rke2-upgrade
    version: v1.30.3+rke2r1
  status:
    conditions:
    - lastUpdateTime: "2026-03-04T11:10:00Z"
      reason: Version
      status: "True"
      type: LatestResolved
    - lastUpdateTime: "2026-03-04T11:20:00Z"
      status: "True"
      type: Complete
    latestHash: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
    latestVersion: v1.30.3-rke2r1
kind: List
