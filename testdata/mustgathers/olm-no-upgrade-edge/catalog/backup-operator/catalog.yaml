---
schema: olm.package
name: backup-operator
defaultChannel: stable
---
schema: olm.channel
package: backup-operator
name: stable
entries:
- name: backup-operator.v2.9.0
  replaces: backup-operator.v2.8.1
---
schema: olm.bundle
package: backup-operator
name: backup-operator.v2.9.0
image: registry.example.com/backup/operator-bundle:v2.9.0
properties:
- type: olm.package
  value:
    packageName: backup-operator
    version: 2.9.0
