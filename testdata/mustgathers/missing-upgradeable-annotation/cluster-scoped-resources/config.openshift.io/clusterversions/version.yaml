apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: version
spec:
  channel: stable-4.17
  clusterID: 7c2e9a14-5b3d-4f68-a0c7-1d8e6f42b9bb
  desiredUpdate:
    image: registry.example.com/ocp/release@sha256:4d174d174d174d174d174d174d174d174d174d174d174d174d174d174d174d17
    version: 4.17.15
status:
  availableUpdates:
  - version: 4.17.15
  - version: 4.16.32
  conditions:
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "True"
    type: RetrievedUpdates
  - lastTransitionTime: "2026-03-04T09:12:00Z"
    message: 'Preconditions failed for payload loaded version="4.17.15"
      image="registry.example.com/ocp/release@sha256:4d174d174d174d174d174d174d174d174d174d174d174d174d174d174d174d17":
      Precondition "ClusterVersionUpgradeable" failed because of "MissingUpgradeableAnnotation":
      Cluster operator cloud-credential should not be upgraded between minor versions: Upgradeable
      annotation cloudcredential.openshift.io/upgradeable-to on
      cloudcredential.operator.openshift.io/cluster object needs updating before upgrade. See
      Manually Creating IAM documentation for instructions on preparing a cluster for upgrade.'
    reason: PreconditionChecks
    status: "False"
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
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    message: 'Cluster operator cloud-credential should not be upgraded between minor versions:
      Upgradeable annotation cloudcredential.openshift.io/upgradeable-to on
      cloudcredential.operator.openshift.io/cluster object needs updating before upgrade. See
      Manually Creating IAM documentation for instructions on preparing a cluster for upgrade.'
    reason: MissingUpgradeableAnnotation
    status: "False"
    type: Upgradeable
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
