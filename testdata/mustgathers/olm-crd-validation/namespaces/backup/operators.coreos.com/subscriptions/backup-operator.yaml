---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  creationTimestamp: "2024-08-21T10:04:55Z"
  name: backup-operator
  namespace: backup
spec:
  channel: stable
  installPlanApproval: Automatic
  name: backup-operator
  source: example-operators
  sourceNamespace: openshift-marketplace
status:
  conditions:
  - lastTransitionTime: "2024-11-12T06:10:40Z"
    message: all available catalogsources are healthy
    reason: AllCatalogSourcesHealthy
    status: "False"
    type: CatalogSourcesUnhealthy
  - lastTransitionTime: "2024-11-12T06:12:19Z"
    message: 'error validating existing CRs against new CRD''s schema for "backups.storage.example.com":
      error validating storage.example.com/v1, Kind=Backup "backup/nightly": updated
      validation is too restrictive: [].status.lastRunNanos: Invalid value: "number":
      status.lastRunNanos in body must be of type integer: "number"'
    reason: InstallComponentFailed
    status: "True"
    type: InstallPlanFailed
  currentCSV: backup-operator.v2.9.0
  installPlanRef:
    name: install-7xq4d
    namespace: backup
  installedCSV: backup-operator.v2.8.1
  lastUpdated: "2024-11-12T06:12:19Z"
  state: UpgradePending
