apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-03-04T11:45:50Z"
    labels:
      plan.upgrade.cattle.io/rke2-agent: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
      upgrade.cattle.io/controller: system-upgrade-controller
      upgrade.cattle.io/node: worker-2
      upgrade.cattle.io/plan: rke2-agent
      upgrade.cattle.io/version: v1.30.3-rke2r1
    name: apply-rke2-agent-on-worker-2-with-031b6c15032c55dd59e7868-x7k2p
    namespace: cattle-system
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: apply-rke2-agent-on-worker-2-with-031b6c15032c55dd59e7868-4c1e7
  spec:
    containers:
    - image: rancher/rke2-upgrade:v1.30.3-rke2r1
      name: upgrade
    initContainers:
    - image: rancher/kubectl:v1.30.3
      name: drain
    nodeName: worker-2
    restartPolicy: Never
  status:
    containerStatuses:
    - name: upgrade
      state:
        waiting:
          reason: PodInitializing
    initContainerStatuses:
    - name: drain
      state:
        terminated:
          exitCode: 1
          finishedAt: "2026-03-04T11:50:55Z"
          reason: Error
    phase: Failed
kind: List
