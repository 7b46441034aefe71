apiVersion: v1
items:
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-03-04T11:35:00Z"
    labels:
      plan.upgrade.cattle.io/rke2-agent: 031b6c15032c55dd59e7868d863063bc97737d23308fcea4d865d2df
      upgrade.cattle.io/controller: system-upgrade-controller
      upgrade.cattle.io/node: worker-2
      upgrade.cattle.io/plan: rke2-agent
      upgrade.cattle.io/version: v1.30.3-rke2r1
    name: apply-rke2-agent-on-worker-2-with-031b6c15032c55dd59e7868-4c1e7
    namespace: cattle-system
  spec:
    activeDeadlineSeconds: 1800
    backoffLimit: 2
    ttlSecondsAfterFinished: 900
  status:
    conditions:
    - lastTransitionTime: "2026-03-04T11:51:00Z"
      message: Job has reached the specified backoff limit
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 3
kind: List
