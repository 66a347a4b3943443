create or replace macro last_period(analysis_name) as (
    select max_by(calendar.period, calendar.period_index)
    from periods as calendar
    where calendar.analysis = analysis_name and not calendar.is_forecast
);

comment on macro last_period is 'The last period with data.'
