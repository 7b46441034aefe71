---
apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata:
  name: backup-operator.v2.8.1
  namespace: backup
spec:
  customresourcedefinitions:
    owned:
    - kind: Backup
      name: backups.storage.example.com
      version: v1
  version: 2.8.1
status:
  lastTransitionTime: "2024-10-01T21:10:44Z"
  message: install strategy completed with no errors
  phase: Succeeded
  reason: InstallSucceeded
