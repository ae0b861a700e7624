apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kernelfit
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: kernelfit }
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
  behavior:
    # Builds come in bursts.
    scaleDown: { stabilizationWindowSeconds: 600 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kernelfit
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: kernelfit }
