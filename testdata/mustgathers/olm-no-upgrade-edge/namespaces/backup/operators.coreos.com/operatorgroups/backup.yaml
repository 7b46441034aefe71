---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: backup
  namespace: backup
spec:
  targetNamespaces:
  - backup
