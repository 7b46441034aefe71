---
apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  creationTimestamp: "2024-08-20T07:02:11Z"
  name: version
spec:
  channel: stable-4.16
  clusterID: c41d8e06-3b9f-4a15-8f27-6d0b5e7a9c32
status:
  availableUpdates:
  - version: 4.16.19
  conditions:
  - lastTransitionTime: "2024-08-20T07:02:40Z"
    status: "True"
    type: RetrievedUpdates
  - lastTransitionTime: "2024-08-20T07:38:25Z"
    message: Done applying 4.16.14
    status: "True"
    type: Available
  - lastTransitionTime: "2024-10-01T21:14:52Z"
    status: "False"
    type: Failing
  - lastTransitionTime: "2024-10-01T21:14:52Z"
    message: Cluster version is 4.16.14
    status: "False"
    type: Progressing
  desired:
    version: 4.16.14
  history:
  - completionTime: "2024-10-01T21:14:52Z"
    startedTime: "2024-10-01T20:03:17Z"
    state: Completed
    version: 4.16.14
  - completionTime: "2024-08-20T07:38:25Z"
    startedTime: "2024-08-20T07:02:40Z"
    state: Completed
    version: 4.16.7
