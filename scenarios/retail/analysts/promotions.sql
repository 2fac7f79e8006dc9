SELECT p.Mechanic, c.ChannelName, SUM(s.Amount), SUM(s.Cost)
FROM fact.Sales s JOIN dim.Promotion p ON p.PromotionKey = s.PromotionKey JOIN dim.Channel c ON c.ChannelKey = s.ChannelKey
WHERE s.DateKey >= @since
GROUP BY p.Mechanic, c.ChannelName;
