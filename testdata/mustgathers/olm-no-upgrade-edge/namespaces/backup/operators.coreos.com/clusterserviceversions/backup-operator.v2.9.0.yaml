---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: backup-operator.v2.9.0
  namespace: backup
spec:
  version: 2.9.0
status:
  lastTransitionTime: "2024-10-01T21:10:44Z"
  message: install strategy completed with no errors
  phase: Succeeded
  reason: InstallSucceeded
