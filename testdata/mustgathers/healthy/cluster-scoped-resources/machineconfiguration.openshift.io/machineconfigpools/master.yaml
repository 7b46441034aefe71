apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  creationTimestamp: "2025-09-10T08:00:00Z"
  name: master
spec:
  nodeSelector:
    matchLabels:
      node-role.kubernetes.io/master: ""
  paused: false
status:
  conditions:
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "True"
    type: Updated
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "False"
    type: Updating
  - lastTransitionTime: "2026-01-20T10:40:00Z"
    status: "False"
    type: Degraded
  degradedMachineCount: 0
  machineCount: 3
  readyMachineCount: 3
  updatedMachineCount: 3
