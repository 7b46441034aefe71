apiVersion: config.openshift.io/v1
kind: Authentication
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: cluster
spec:
  serviceAccountIssuer: https://oidc.shop.example.com
