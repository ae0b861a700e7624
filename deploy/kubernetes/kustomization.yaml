apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kernelfit.yaml
  - scaling.yaml
  - valkey.yaml
images:
  # Set newName to where you pushed the image.
  - name: kernelfit
    newTag: 0.1.0
