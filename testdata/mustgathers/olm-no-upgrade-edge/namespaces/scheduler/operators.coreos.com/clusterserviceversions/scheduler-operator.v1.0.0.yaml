---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: scheduler-operator.v1.0.0
  namespace: scheduler
spec:
  version: 1.0.0
status:
  lastTransitionTime: "2024-10-01T21:10:44Z"
  message: install strategy completed with no errors
  phase: Succeeded
  reason: InstallSucceeded
