-- The rowgroups of every columnstore, by state and trim reason, for `poolsim import`. It only reads.
-- It has not been run on a real pool. It needs VIEW DATABASE STATE. Save the result as CSV with its header.
SELECT s.name AS schema_name, t.name AS table_name, g.state_desc, g.trim_reason_desc,
       COUNT_BIG(*) AS rowgroup_count, SUM(g.total_rows) AS total_rows, SUM(g.deleted_rows) AS deleted_rows
FROM sys.tables AS t
JOIN sys.schemas AS s ON s.schema_id = t.schema_id
JOIN sys.pdw_table_distribution_properties AS how ON how.object_id = t.object_id
JOIN sys.pdw_permanent_table_mappings AS m ON m.object_id = t.object_id
JOIN sys.pdw_nodes_tables AS nt ON nt.name = m.physical_name
JOIN sys.dm_pdw_nodes_db_column_store_row_group_physical_stats AS g
  ON g.object_id = nt.object_id AND g.pdw_node_id = nt.pdw_node_id AND g.distribution_id = nt.distribution_id
WHERE g.state_desc IN ('OPEN', 'CLOSED', 'COMPRESSED') AND how.distribution_policy_desc <> 'REPLICATE'
GROUP BY s.name, t.name, g.state_desc, g.trim_reason_desc;
