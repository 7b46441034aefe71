---
apiVersion: operators.coreos.com/v1
kind: OperatorGroup
metadata:
  name: scheduler
  namespace: scheduler
spec:
  targetNamespaces:
  - scheduler
