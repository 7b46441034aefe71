apiVersion: config.openshift.io/v1
kind: Infrastructure
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: cluster
status:
  apiServerURL: https://api.shop.example.com:6443
  controlPlaneTopology: HighlyAvailable
  infrastructureName: shop-x7k2p
  infrastructureTopology: HighlyAvailable
  platform: AWS
  platformStatus:
    aws:
      region: eu-west-1
    type: AWS
