"""What examines a user's own work. There is no prose here, no chart and no Streamlit."""
