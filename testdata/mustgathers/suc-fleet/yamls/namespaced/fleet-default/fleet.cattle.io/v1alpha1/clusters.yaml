apiVersion: v1
items:
- apiVersion: fleet.cattle.io/v1alpha1
  kind: Cluster
  metadata:
    creationTimestamp: "2025-12-01T10:00:00Z"
    labels:
      env: shops
    name: shop-north
    namespace: fleet-default
  status:
    agent:
      lastSeen: "2026-03-04T11:52:00Z"
- apiVersion: fleet.cattle.io/v1alpha1
  kind: Cluster
  metadata:
    creationTimestamp: "2025-12-01T10:00:00Z"
    labels:
      env: shops
    name: shop-south
    namespace: fleet-default
  status:
    agent:
      lastSeen: "2026-03-04T11:52:00Z"
kind: List
