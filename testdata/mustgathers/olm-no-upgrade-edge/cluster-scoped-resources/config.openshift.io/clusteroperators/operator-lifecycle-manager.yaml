---
apiVersion: config.openshift.io/v1
kind: ClusterOperator
metadata:
  name: operator-lifecycle-manager
status:
  conditions:
  - lastTransitionTime: "2024-08-20T07:09:30Z"
    status: "True"
    type: Available
  - lastTransitionTime: "2024-08-20T07:09:30Z"
    status: "False"
    type: Degraded
  - lastTransitionTime: "2024-08-20T07:09:30Z"
    status: "False"
    type: Progressing
  - lastTransitionTime: "2024-08-20T07:09:30Z"
    status: "True"
    type: Upgradeable
  versions:
  - name: operator
    version: 4.16.14
