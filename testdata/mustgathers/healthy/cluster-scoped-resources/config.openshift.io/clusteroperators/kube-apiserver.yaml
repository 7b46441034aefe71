apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: kube-apiserver
status:
  conditions:
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "True"
    type: Available
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "False"
    type: Degraded
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "False"
    type: Progressing
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "True"
    type: Upgradeable
  versions:
  - name: operator
    version: 4.16.30
