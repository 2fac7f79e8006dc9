SELECT c.Segment, c.RegionKey, AVG(v.Amount), COUNT_BIG(*)
FROM mart.CustomerValue v JOIN dim.Customer c ON c.CustomerKey = v.CustomerKey
GROUP BY c.Segment, c.RegionKey;
