apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2025-09-10T08:00:00Z"
    name: cloud-credential-operator-6c9d7b5f48-q2x8n
    namespace: openshift-cloud-credential-operator
  spec:
    containers:
    - image: registry.example.com/ocp/cloud-credential-operator:4.16.30
      name: cloud-credential-operator
    nodeName: master-0.example.com
  status:
    conditions:
    - lastTransitionTime: "2026-01-20T10:40:00Z"
      status: "True"
      type: Ready
    containerStatuses:
    - name: cloud-credential-operator
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-01-20T10:40:00Z"
    phase: Running
kind: PodList
