# A fleet of dedicated servers for Agones. docs/reference/servers.md describes it.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: dungeon
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7777
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          containers:
            - name: server
              image: weft-dungeon:0.1
              args: ["--serve", "7777", "--save", "/data/world.save"]
              env:
                - name: WEFT_MATCH_KEY
                  valueFrom:
                    secretKeyRef:
                      name: dungeon
                      key: match-key
              resources:
                requests:
                  cpu: 500m
                  memory: 256Mi
                limits:
                  memory: 1Gi
              volumeMounts:
                - name: data
                  mountPath: /data
          volumes:
            - name: data
              emptyDir: {}
