import { Counter, Gauge, Histogram, Registry } from "prom-client";

export function createMetrics(openStreams: () => number) {
  const registry = new Registry();
  const registers = [registry];
  const requests = new Counter({
    name: "keepboth_requests_total",
    help: "Requests answered",
    labelNames: ["method", "route", "status"],
    registers,
  });
  const latency = new Histogram({
    name: "keepboth_request_duration_seconds",
    help: "Time to answer a request, leaving out streams",
    labelNames: ["method", "route"],
    buckets: [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  });
  const conflicts = new Counter({
    name: "keepboth_conflicts_total",
    help: "Writes refused with 409 or 412",
    registers,
  });
  const merges = new Counter({
    name: "keepboth_merges_total",
    help: "Merges through the API, saved or refused",
    labelNames: ["outcome"],
    registers,
  });
  const gauge = (name: string, help: string, read: () => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(read());
      },
    });
  gauge("keepboth_open_streams", "Open change streams", openStreams);
  gauge("process_resident_memory_bytes", "Resident memory", process.memoryUsage.rss);

  return {
    registry,
    countRequest(method: string, route: string, status: number, seconds: number | undefined) {
      requests.inc({ method, route, status });
      if (seconds !== undefined) latency.observe({ method, route }, seconds);
      if (status === 409 || status === 412) conflicts.inc();
    },
    countMerge: (outcome: "saved" | "refused") => merges.inc({ outcome }),
  };
}
