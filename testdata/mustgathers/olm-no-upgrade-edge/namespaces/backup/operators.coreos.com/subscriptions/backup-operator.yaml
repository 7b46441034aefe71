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
  currentCSV: backup-operator.v2.9.0
  installedCSV: backup-operator.v2.9.0
  lastUpdated: "2024-11-12T06:10:40Z"
  state: AtLatestKnown
