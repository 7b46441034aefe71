---
apiVersion: storage.example.com/v1
kind: Backup
metadata:
  name: nightly
  namespace: backup
spec:
  schedule: 0 2 * * *
status:
  lastRunNanos: 1726856593000774401
