apiVersion: config.openshift.io/v1
kind: Network
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: cluster
spec:
  networkType: OVNKubernetes
status:
  networkType: OVNKubernetes
