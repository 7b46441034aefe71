---
apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
metadata:
  creationTimestamp: "2024-08-21T10:04:55Z"
  name: scheduler-operator
  namespace: scheduler
spec:
  channel: stable
  installPlanApproval: Automatic
  name: scheduler-operator
  source: example-operators
  sourceNamespace: openshift-marketplace
status:
  conditions:
  - lastTransitionTime: "2024-11-12T06:10:40Z"
    message: all available catalogsources are healthy
    reason: AllCatalogSourcesHealthy
    status: "False"
    type: CatalogSourcesUnhealthy
  currentCSV: scheduler-operator.v1.0.0
  installedCSV: scheduler-operator.v1.0.0
  lastUpdated: "2024-11-12T06:10:40Z"
  state: AtLatestKnown
