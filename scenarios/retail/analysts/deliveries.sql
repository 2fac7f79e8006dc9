SELECT c.CarrierName, d.DepotName, AVG(s.HoursLate)
FROM fact.Shipments s JOIN dim.Carrier c ON c.CarrierKey = s.CarrierKey JOIN dim.Depot d ON d.DepotKey = s.DepotKey
WHERE s.DateKey >= @since
GROUP BY c.CarrierName, d.DepotName;
