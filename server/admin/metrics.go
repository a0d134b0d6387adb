package admin

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/farfield-engine/farfield/server/operator"
)

func metrics(desk *operator.Desk) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		prometheus.CollectorFunc(func(out chan<- prometheus.Metric) {
			s := desk.Server().Status()
			emit := func(kind prometheus.ValueType, name, help string, value float64) {
				out <- prometheus.MustNewConstMetric(prometheus.NewDesc("farfield_"+name, help, nil, nil), kind, value)
			}
			const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
			emit(gauge, "players", "Characters in the world.", float64(s.Players))
			emit(gauge, "connections", "Open connections.", float64(s.Connections))
			emit(gauge, "regions", "Running regions.", float64(s.Regions))
			emit(gauge, "cells", "Cells in memory.", float64(s.CellsLoaded))
			emit(counter, "cells_loaded_total", "Cells loaded since the start.", float64(s.CellsLoadedTotal))
			emit(counter, "cells_unloaded_total", "Cells unloaded since the start.", float64(s.CellsUnloadedTotal))
			emit(gauge, "instances", "Instances in memory.", float64(s.Instances))
			emit(gauge, "records", "Records in memory.", float64(s.Records))
			emit(gauge, "world_bytes", "Memory that counts against the budget.", float64(s.WorldBytes))
			emit(gauge, "budget_bytes", "The budget.", float64(s.BudgetBytes))
			emit(gauge, "pressure", "How much the budget holds back, from 0 to 4.", float64(s.Pressure))
			emit(gauge, "writes_failing", "1 while the save cannot be written.", map[bool]float64{true: 1}[s.WritesFailing])
			emit(gauge, "tick_p99_seconds", "99th percentile of tick time over 10 s.", s.TickP99MS/1000)
			emit(counter, "commits_total", "Transactions committed to the save.", float64(s.CommitsTotal))
			emit(counter, "rows_total", "Rows of instances written to the save.", float64(s.RowsTotal))
			if c := s.Cluster; c != nil {
				emit(gauge, "cluster_nodes", "Nodes in the cluster, this one included.", float64(len(c.Nodes)))
				emit(counter, "cluster_messages_total", "Messages sent to other nodes.", float64(c.Messages))
				emit(counter, "cluster_published_total", "NATS messages that carried them, or acknowledged others.", float64(c.Published))
				emit(counter, "cluster_published_bytes_total", "Bytes of those NATS messages.", float64(c.Bytes))
				emit(counter, "cluster_crossings_total", "Avatars that came from other nodes.", float64(c.Crossings))
				emit(gauge, "cluster_crossing_p99_seconds", "99th percentile of the time that the last 4,096 took.", c.CrossingP99MS/1000)
			}
		}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{DisableCompression: true})
}
