-- Average sales of each item to one kind of customer in one year.
SELECT TOP 100 i.i_item_id, AVG(s.cs_quantity) AS quantity, AVG(s.cs_list_price) AS listed,
       AVG(s.cs_coupon_amt) AS coupon, AVG(s.cs_sales_price) AS paid
FROM catalog_sales s
JOIN date_dim d ON d.d_date_sk = s.cs_sold_date_sk
JOIN customer_demographics cd ON cd.cd_demo_sk = s.cs_bill_cdemo_sk
JOIN promotion p ON p.p_promo_sk = s.cs_promo_sk
JOIN item i ON i.i_item_sk = s.cs_item_sk
WHERE d.d_year = 2001
  AND cd.cd_gender = 'F' AND cd.cd_marital_status = 'W' AND cd.cd_education_status = 'Primary'
  AND (p.p_channel_email = 'N' OR p.p_channel_event = 'N')
GROUP BY i.i_item_id
ORDER BY i.i_item_id
