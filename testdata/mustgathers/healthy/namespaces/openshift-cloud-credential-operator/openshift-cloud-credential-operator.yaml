apiVersion: v1
kind: Namespace
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: openshift-cloud-credential-operator
status:
  phase: Active
