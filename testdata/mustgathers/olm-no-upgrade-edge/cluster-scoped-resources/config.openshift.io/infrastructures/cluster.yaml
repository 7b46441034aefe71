---
apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  name: cluster
status:
  apiServerURL: https://api.edge.example.com:6443
  controlPlaneTopology: SingleReplica
  infrastructureName: edge-x7k2p
  infrastructureTopology: SingleReplica
  platformStatus:
    type: None
