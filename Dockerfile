FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm prune --omit=dev

# It has no Java, so its log is the embedded one unless KAFKA_BROKERS names a cluster, as compose.yaml does.
FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/lessons lessons
RUN install -d -o node -g node /data
USER node
VOLUME /data
EXPOSE 4717
ENTRYPOINT ["node", "dist/cli/tidemark.js"]
CMD ["serve", "--host", "0.0.0.0", "--data", "/data"]
