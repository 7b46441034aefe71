apiVersion: operator.openshift.io/v1
kind: CloudCredential
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: cluster
spec:
  credentialsMode: ""
