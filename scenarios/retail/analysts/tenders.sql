SELECT t.TenderName, k.Weekday, SUM(s.Amount)
FROM fact.Sales s JOIN dim.Tender t ON t.TenderKey = s.TenderKey JOIN dim.Calendar k ON k.DateKey = s.DateKey
WHERE s.DateKey >= @since AND k.IsHoliday = 1
GROUP BY t.TenderName, k.Weekday;
