apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: cloud-credential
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
    message: Upgradeable annotation cloudcredential.openshift.io/upgradeable-to on
      cloudcredential.operator.openshift.io/cluster object needs updating before upgrade. See
      Manually Creating IAM documentation for instructions on preparing a cluster for upgrade.
    reason: MissingUpgradeableAnnotation
    status: "False"
    type: Upgradeable
  versions:
  - name: operator
    version: 4.16.30
