---
apiVersion: operators.coreos.com/v1alpha1
kind: InstallPlan
metadata:
  creationTimestamp: "2024-11-12T06:11:02Z"
  name: install-7xq4d
  namespace: backup
  ownerReferences:
  - apiVersion: operators.coreos.com/v1alpha1
    kind: Subscription
    name: backup-operator
spec:
  approval: Automatic
  approved: true
  clusterServiceVersionNames:
  - backup-operator.v2.9.0
status:
  bundleLookups:
  - catalogSourceRef:
      name: example-operators
      namespace: openshift-marketplace
    identifier: backup-operator.v2.9.0
    path: registry.example.com/backup/operator-bundle:v2.9.0
    replaces: backup-operator.v2.8.1
  conditions:
  - lastTransitionTime: "2024-11-12T06:12:18Z"
    message: 'error validating existing CRs against new CRD''s schema for "backups.storage.example.com":
      error validating storage.example.com/v1, Kind=Backup "backup/nightly": updated
      validation is too restrictive: [].status.lastRunNanos: Invalid value: "number":
      status.lastRunNanos in body must be of type integer: "number"'
    reason: InstallComponentFailed
    status: "False"
    type: Installed
  message: 'error validating existing CRs against new CRD''s schema for "backups.storage.example.com":
    error validating storage.example.com/v1, Kind=Backup "backup/nightly": updated
    validation is too restrictive: [].status.lastRunNanos: Invalid value: "number":
    status.lastRunNanos in body must be of type integer: "number"'
  phase: Failed
  plan:
  - resolving: backup-operator.v2.9.0
    resource:
      group: apiextensions.k8s.io
      kind: CustomResourceDefinition
      manifest: '{"kind":"ConfigMap","name":"144394f7988d0dbd890dad2d0fd54bb12a78462535b9ebed0fa2cc94815c634","namespace":"openshift-marketplace","catalogSourceName":"example-operators","catalogSourceNamespace":"openshift-marketplace","replaces":"backup-operator.v2.8.1"}'
      name: backups.storage.example.com
      sourceName: example-operators
      sourceNamespace: openshift-marketplace
      version: v1
    status: Unknown
  startTime: "2024-11-12T06:11:16Z"
