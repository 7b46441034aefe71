---
schema: olm.package
name: scheduler-operator
defaultChannel: stable
---
schema: olm.channel
package: scheduler-operator
name: stable
entries:
- name: scheduler-operator.v1.0.1
---
schema: olm.bundle
package: scheduler-operator
name: scheduler-operator.v1.0.1
image: registry.example.com/scheduler/operator-bundle:v1.0.1
properties:
- type: olm.package
  value:
    packageName: scheduler-operator
    version: 1.0.1
