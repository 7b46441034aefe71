apiVersion: v1
baseDomain: example.com
metadata:
  name: demo
controlPlane:
  name: master
  replicas: 3
  platform:
    gcp:
      type: custom-4-16384
compute:
- name: worker
  replicas: 3
  platform:
    gcp:
      type: custom-4-16384
networking:
  networkType: OpenShiftSDN
  machineNetwork:
  - cidr: 10.0.0.0/16
platform:
  gcp:
    projectID: example-project
    region: us-central1
pullSecret: '{"auths":{"registry.example.com":{"auth":"ZXhhbXBsZTpleGFtcGxl"}}}'
