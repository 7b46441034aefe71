---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.storage.example.com
spec:
  group: storage.example.com
  names:
    kind: Backup
    plural: backups
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            properties:
              schedule:
                type: string
            type: object
          status:
            properties:
              lastRunNanos:
                format: int64
                type: integer
            type: object
        type: object
    served: true
    storage: true
status:
  storedVersions:
  - v1
