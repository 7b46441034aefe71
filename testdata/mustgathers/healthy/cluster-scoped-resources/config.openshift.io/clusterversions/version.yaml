apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: version
spec:
  channel: stable-4.17
  clusterID: 3f6b1c52-8d0e-4a77-9b21-5c4e7a90d1aa
status:
  availableUpdates:
  - version: 4.17.15
  - version: 4.16.32
  conditions:
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "True"
    type: RetrievedUpdates
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    reason: PayloadLoaded
    status: "True"
    type: ReleaseAccepted
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    message: Done applying 4.16.30
    status: "True"
    type: Available
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "False"
    type: Failing
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    message: Cluster version is 4.16.30
    status: "False"
    type: Progressing
  desired:
    version: 4.16.30
  history:
  - completionTime: "2026-01-20T10:40:00Z"
    startedTime: "2026-01-20T09:30:00Z"
    state: Completed
    version: 4.16.30
  - completionTime: "2025-09-10T08:35:00Z"
    startedTime: "2025-09-10T08:00:00Z"
    state: Completed
    version: 4.15.40
